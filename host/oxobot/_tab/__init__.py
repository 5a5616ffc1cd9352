"""The live page with its Python in the visitor's own tab: in a worker, under Pyodide.

A worker makes one visit, to one robot with one firmware. To change either, or to end a user's
endless loop, the page replaces the worker. So the editor's text and the serial port are the page's.
"""
