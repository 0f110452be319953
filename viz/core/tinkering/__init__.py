"""Several runs at once: the whole range of a setting, and pinned runs beside the present one."""
