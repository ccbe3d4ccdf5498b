@setlocal
@set "GAMELAN_COMMAND=mpjrun"
@"%~dp0..\libexec\launch.cmd" %*
