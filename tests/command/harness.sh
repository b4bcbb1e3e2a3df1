# The checks themselves: each must be able to fail.

fails() { if "$@"; then echo "'$*' did not fail" && return 1; fi; }

test_below_takes_only_numbers() {
    below -1 1e-3
    for wrong in 1 2 '' nan 'compare: no such file' '0 errors' $'0\n0'; do fails below "$wrong" 1; done
    fails below -1 ''
}

test_a_garbage_picture_has_no_difference() {
    needs compare
    sdf render orb --size 64x64 -o a.jpg
    echo garbage >garbage.jpg
    head -c -200 a.jpg >short.jpg
    below "$(difference a.jpg a.jpg)" 0.01
    for wrong in garbage short missing; do fails below "$(difference a.jpg $wrong.jpg)" 0.01; done
}

test_a_missing_or_empty_file_does_not_differ() {
    echo a >a
    echo b >b
    : >empty
    differ a b
    for other in a empty missing; do fails differ a $other; done
}

test_a_name_that_no_test_has_is_a_failure() {
    fails "$ROOT/tests/run" no_such_name
    fails "$BUILD/tests/unit" no_such_name
    same "$("$ROOT/tests/run" below_takes_only | tail -n 1)" '1 passed, 0 failed'
}
