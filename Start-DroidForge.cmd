@echo off
rem Double-click to start DroidForge on Windows.
rem Only Python 3.11 and later have tomllib, so the test also passes over the Microsoft Store placeholder.
setlocal
if not exist "%~dp0launcher.py" echo Extract the whole ZIP file first, then start this file from the new folder.& goto failed
for %%P in ("py -3" python python3) do (
  call %%~P -c "import tomllib" >nul 2>nul
  if not errorlevel 1 set "PYTHON=%%~P" & goto found
)
echo DroidForge needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and start this file again.
goto failed
:found
%PYTHON% "%~dp0launcher.py" %*
if %errorlevel% equ 0 exit /b 0
:failed
pause
exit /b 1
