@echo off
rem Runs the command named in GAMELAN_COMMAND. Any Java since 8 will do: starter.jar finds JDK 25.
set "GAMELAN_STARTER=%~dp0..\lib\starter.jar"
if not exist "%GAMELAN_STARTER%" (
  echo %GAMELAN_COMMAND%: the lib folder is not built. See "Other systems" in docs\launching.md. 1>&2
  exit /b 1
)
set "GAMELAN_JAVA=java"
if exist "%JAVA_HOME%\bin\java.exe" set "GAMELAN_JAVA=%JAVA_HOME%\bin\java.exe"
"%GAMELAN_JAVA%" "-Dgamelan.command=%GAMELAN_COMMAND%" -jar "%GAMELAN_STARTER%" %*
exit /b %ERRORLEVEL%
