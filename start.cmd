@echo off
rem Installs what Roadcall needs, then plays, or runs the demo if there is no microphone. Arguments go to roadcall.
setlocal
set "root=%~dp0"
set "python=%root%.venv\Scripts\python.exe"
set "suits=import sys; sys.exit(sys.version_info[1] not in range(11, 15))"

if not exist "%python%" goto choose
"%python%" -c "%suits%" >nul 2>nul && goto made
rem It was made by a Python that Roadcall cannot use, or that has since gone.
rmdir /s /q "%root%.venv"

:choose
if not defined ROADCALL_PYTHON goto search
"%ROADCALL_PYTHON%" -c "%suits%" >nul 2>nul && "%ROADCALL_PYTHON%" -m venv "%root%.venv"
if exist "%python%" goto made
echo Roadcall needs Python 3.11 to 3.14. Set ROADCALL_PYTHON to one of those, and run this again. 1>&2
exit /b 1

:search
for %%v in (3 3.14 3.13 3.12 3.11) do (
    py -%%v -c "%suits%" >nul 2>nul && py -%%v -m venv "%root%.venv"
    if exist "%python%" goto made
)
echo Roadcall needs Python 3.11 to 3.14. Install one of those from python.org, and run this again. 1>&2
exit /b 1

:made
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
"%python%" -c "import sys; from voice.devices.microphone import Microphone; sys.exit(not Microphone().works())"
if not errorlevel 1 goto run
echo There is no microphone, so here is the demo 1>&2
"%python%" -m roadcall demo
exit /b %errorlevel%

:run
"%python%" -m roadcall %*
exit /b %errorlevel%
