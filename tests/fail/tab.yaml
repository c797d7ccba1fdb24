# 3:1: indent with spaces
architectures:
	LAB_X:
