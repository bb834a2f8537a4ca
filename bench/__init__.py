"""The benchmark, and the icepool model that the tests share with it."""
