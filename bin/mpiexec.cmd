@setlocal
@set "GAMELAN_COMMAND=mpiexec"
@"%~dp0..\libexec\launch.cmd" %*
