# A real table. Change the ports and addresses to those of your own robots.
mat:
  size: 6x6
  cell_mm: 250
cameras:
  - source: 0  # the first webcam; or a video file, or a phone's MJPEG or RTSP URL
robots:
  red: {model: mbot, port: /dev/ttyUSB0, tag: 1}  # on Windows, a port such as COM3
  blue: {model: root, address: "D4:36:39:01:02:03", tag: 2}
  green: {model: mbot, address: "00:1B:10:04:05:06", tag: 3, tag_mm: 80, tag_height_mm: 95}
  yellow: {model: root, simulated: true}  # an emulator fills the fourth seat
