"""The script that Streamlit runs for every action.

It imports one module, which `launch` began to load. Two threads that came into the same packages by
different doors could block each other.
"""

from viz.shell.navigation import navigate

navigate()
