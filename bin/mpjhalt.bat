@echo mpjhalt is not needed: Gamelan has no daemons, and mpjrun starts the ranks itself.
@exit /b 0
