"""iRobot Root: counted moves over BLE. Not yet tried on a physical robot."""
