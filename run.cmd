@echo off
set "launcher=python"
where py >nul 2>nul && set "launcher=py -3"
%launcher% "%~dp0tools\launch.py" run upcard %*
