"""Foreword: a text editor that offers the word you are about to type."""
