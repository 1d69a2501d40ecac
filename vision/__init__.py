"""Frames in, timed poses on the mat out."""

import os

# Both are read once, before OpenCV's first video. We report FFmpeg's failures ourselves, and
# Windows can take minutes to open a webcam with hardware transforms (opencv/opencv 17687).
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
