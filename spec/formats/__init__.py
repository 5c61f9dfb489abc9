"""Other engines' formats, translated into the native one."""
