"""The league's static web site."""
