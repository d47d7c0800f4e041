"""What AppTest runs, since it cannot run the `st.App` in app.py."""

from plainfit.router import main

main()
