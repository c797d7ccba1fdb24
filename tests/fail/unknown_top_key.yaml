# 2:1: unknown key 'colours'; the keys here are format
colours: [red]
