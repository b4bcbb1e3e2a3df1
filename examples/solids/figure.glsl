// A function of two coordinates is a 2D figure.
float map(vec2 p) { return max(length(p) - 1.0, 0.8 - length(p - vec2(0.45, 0.25))); }
