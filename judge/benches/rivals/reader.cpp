// The rival: reads in blocks, checks nothing, and trusts a double with the golden ratio.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <string>

using u64 = unsigned long long;
constexpr size_t BLOCK = 65536;

static unsigned char in[BLOCK], *cursor = in, *stop = in;
static char out[2 * BLOCK];
static size_t used = 0;

// The next byte, or 0 at the end.
static inline unsigned byte() {
    if (cursor != stop) return *cursor++;
    cursor = in;
    stop = in + std::fread(in, 1, BLOCK, stdin);
    return cursor != stop ? *cursor++ : 0;
}

static inline bool number(u64 &value) {
    unsigned c = byte();
    while (c && c <= ' ') c = byte();
    if (!c) return false;
    for (value = 0; c > ' '; c = byte()) value = 10 * value + (c & 15);
    return true;
}

template <size_t N> static inline void say(const char (&text)[N]) {
    std::memcpy(out + used, text, N - 1);
    used += N - 1;
    if (used >= BLOCK) std::fwrite(out, 1, used, stdout), used = 0;
}

int main(int, char **arguments) {
    const std::string problem = arguments[1];
    const double phi = (1 + std::sqrt(5.0)) / 2;
    u64 x = 0, y = 0;
    if (problem == "nim_p2197") {
        u64 cases = 0;
        number(cases);
        while (cases-- && number(x)) {
            u64 all = 0;
            while (x-- && number(y)) all ^= y;
            if (all) say("Yes\n"); else say("No\n");
        }
    } else if (problem == "bash_game") {
        while (number(x) && number(y))
            if (x % (y + 1)) say("First win\n"); else say("Second win\n");
    } else {
        while (number(x) && number(y)) {
            const long long low = std::min(x, y), gap = std::max(x, y) - low;
            if (static_cast<long long>(gap * phi) != low) say("1\n"); else say("0\n");
        }
    }
    std::fwrite(out, 1, used, stdout);
}
