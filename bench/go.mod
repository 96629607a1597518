module github.com/heddle/heddle/bench

go 1.26.5
