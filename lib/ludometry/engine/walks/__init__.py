"""Monte Carlo samples of a story.

- `sampling`: `sample` and `replay`, for a story of any format
- `fast_player`: a memoising player for specs
"""
