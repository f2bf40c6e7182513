@echo off
rem Starts Blackjack from Explorer. It runs "uv run start.py", and first offers to fetch uv.
setlocal
title Blackjack
pushd "%~dp0"

if exist start.py goto find_uv
echo This file must stay in the Blackjack folder.
echo If that is a ZIP file, right-click it, choose "Extract All", and open the new folder.
goto failed

:find_uv
set "UV_UNMANAGED_INSTALL=%CD%\.uv\bin"
set "PATH=%PATH%;%UV_UNMANAGED_INSTALL%;%USERPROFILE%\.local\bin"
call uv --version >nul 2>&1
if "%ERRORLEVEL%"=="0" goto run

echo Blackjack needs uv, a free program that fetches Python and the rest.
set "ANSWER=y"
set /p "ANSWER=Download it from its makers, astral.sh, into this folder? [Y/n] "
if /i not "%ANSWER:~0,1%"=="y" goto no_uv
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
call uv --version >nul 2>&1
if "%ERRORLEVEL%"=="0" goto run
echo uv could not be fetched. Is this computer online?

:no_uv
echo To install uv yourself, see https://docs.astral.sh/uv/getting-started/installation/
goto failed

:run
call uv run start.py %*
if "%ERRORLEVEL%"=="0" exit /b 0
echo.
echo Blackjack has stopped. The lines above say why.

:failed
pause
exit /b 1
