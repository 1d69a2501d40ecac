"""A pinhole camera with one term of radial distortion."""


class CameraModel:
    pass
