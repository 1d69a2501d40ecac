"""The rules. Pure: no clock, no I/O, and nothing imported from the rest of floorbots."""
