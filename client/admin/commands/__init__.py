"""The commands for scripts. `parlour-admin` finds the `COMMANDS` of each module here."""
