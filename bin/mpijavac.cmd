@setlocal
@set "GAMELAN_COMMAND=mpijavac"
@"%~dp0..\libexec\launch.cmd" %*
