# 2:9: upgrade tilerules
format: 2
novelty: true
