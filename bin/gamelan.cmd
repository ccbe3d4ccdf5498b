@setlocal
@set "GAMELAN_COMMAND=gamelan"
@"%~dp0..\libexec\launch.cmd" %*
