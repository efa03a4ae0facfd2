# What each layer may include and call: see redactfs-internals(7). Run at the top of the tree.
BEGIN {
    below["engine"] = "kernels"
    below["fs"] = "engine kernels ring"
    below["tools"] = "fs " below["fs"]
    below["tests"] = "tools " below["tools"]
    ours = "kernels ring engine fs tools tests model"

    libc = "assert|errno|float|inttypes|limits|math|std(align|arg|atomic|bool|def|int|io|lib)|" \
        "dlfcn|glob|string|unistd|sys/(auxv|prctl)"
    intrinsics = "arm_[a-z]+|cpuid|immintrin"
    exits = "_?exit|_Exit|quick_exit|abort|v?errx?"
    prints = "v?printf|puts|putchar|perror|v?warnx?|v?syslog"
}

function refuse(reason) {
    print FILENAME ":" FNR ": " reason ": " $0
    failed = 1
}

function is_among(word, words) {
    return index(" " words " ", " " word " ") > 0
}

function check_include(is_quoted, path,    parts) {
    split(path, parts, "/")
    if (is_quoted != is_among(parts[1], ours) || path ~ /\.\./)
        refuse("our files, and no others, are quoted and named from the top of the tree")
    else if (is_quoted && !is_among(parts[1], layer " " below[layer]))
        refuse("against the direction of includes")
    else if (!is_quoted && layer == "kernels" && path !~ "^(" libc "|" intrinsics ")\\.h$")
        refuse("kernels/ needs only the C library")
    else if (!is_quoted && path ~ /uring/ && FILENAME != "ring/uring.c" && layer != "tests")
        refuse("only ring/uring.c knows io_uring")
    else if (!is_quoted && path ~ /fuse/ && !is_among(layer, "fs tools tests"))
        refuse("this layer does not know FUSE")
}

# The line less its strings and comments.
function code_of(line) {
    if (line ~ /^ *\*([ \/]|$)/)
        return ""
    gsub(/'\\?"'|"(\\.|[^"\\])*"/, "", line)
    gsub(/\/\*([^*]|\*+[^*\/])*(\*+\/|$)/, "", line)
    return " " line " "
}

function calls(code, names) {
    return code ~ "[^A-Za-z0-9_.>](" names ") *\\("
}

function check_calls(code) {
    if (calls(code, exits) && !(FILENAME == "fs/keeper.c" && calls(code, "_exit"))) # its forks
        refuse("only tools/ exits")
    if (FILENAME != "fs/log.c" && (calls(code, prints) || code ~ /[^a-z_]std(out|err)[^a-z_]/))
        refuse("only tools/ and fs/log.c print")
    if (layer == "engine" && calls(code, "f?open|openat|opendir|pthread_create"))
        refuse("engine/ opens no file and starts no thread")
}

FNR == 1 {
    layer = substr(FILENAME, 1, index(FILENAME, "/") - 1)
}

/^[ \t]*#[ \t]*include/ {
    if (match($0, /"[^"]*"|<[^>]*>/))
        check_include(substr($0, RSTART, 1) == "\"", substr($0, RSTART + 1, RLENGTH - 2))
    else
        refuse("an include must name its file")
    next
}

!is_among(layer, "tools tests") {
    check_calls(code_of($0))
}

END {
    exit failed
}
