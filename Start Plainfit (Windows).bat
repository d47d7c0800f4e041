@echo off
rem Double-click to start Plainfit. Without Python, "python" is only a link to the Store, so each name is tried out.
setlocal
for %%p in ("py -3.13" "py -3" "python") do (
  %%~p -c "import sys; sys.exit(sys.hexversion < 0x30b0000)" >nul 2>&1 && set "found=%%~p" && goto run
)
echo Plainfit needs Python 3.11 or newer. Install it from python.org, and start again.
pause
exit /b 1

:run
%found% "%~dp0run.py" %* || pause
