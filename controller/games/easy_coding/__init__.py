"""Easy Coding: lay arrows that lead to a lost baby animal, with as few cards as possible."""
