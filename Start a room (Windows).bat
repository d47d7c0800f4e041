@echo off
rem Double-click to start Plainfit with a room that phones can join.
call "%~dp0Start Plainfit (Windows).bat" --room %*
