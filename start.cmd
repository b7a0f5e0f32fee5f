@echo off
rem Installs what Roadcall needs, then plays, or runs the demo if there is no microphone. Arguments go to roadcall.
setlocal
set "root=%~dp0"
set "python=%root%.venv\Scripts\python.exe"
if not defined ROADCALL_PYTHON set ROADCALL_PYTHON=py

if not exist "%python%" "%ROADCALL_PYTHON%" -m venv "%root%.venv"
if not exist "%python%" (
    echo Python is missing. Install Python 3.11 to 3.14 from python.org, and run this again. 1>&2
    exit /b 1
)
"%python%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], False))" "%root%requirements\run.lock" "%root%.venv\installed.lock" 2>nul
if errorlevel 1 goto install
goto installed

:install
echo Installing the Python packages into .venv 1>&2
"%python%" -m pip install --quiet --disable-pip-version-check --requirement "%root%requirements\run.lock" --editable "%root%."
if errorlevel 1 (
    echo The Python packages could not be installed. Check the internet connection, and run this again. 1>&2
    exit /b 1
)
copy /y "%root%requirements\run.lock" "%root%.venv\installed.lock" >nul

:installed
if not "%~1"=="" goto run
if exist "%root%.venv\fetched-models" goto play
"%python%" -m roadcall setup
if errorlevel 1 exit /b 1
echo fetched>"%root%.venv\fetched-models"

:play
"%python%" -c "import sys, roadcall.sound as s; sys.exit(not s.has_microphone())"
if not errorlevel 1 goto run
echo There is no microphone, so here is the demo 1>&2
"%python%" -m roadcall demo
exit /b %errorlevel%

:run
"%python%" -m roadcall %*
exit /b %errorlevel%
