# 4:1: second YAML document
format: 1
---
chips: {}
