"""The screens of Match-Ups."""
