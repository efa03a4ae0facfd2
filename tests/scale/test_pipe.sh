#!/usr/bin/env bash
# A line on an open pipe takes under a second.
CASES=test_a_line_comes_out_while_the_pipe_is_open REPLY_SECONDS=1 exec bash tests/cli/test_redact.sh
