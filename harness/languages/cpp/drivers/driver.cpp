// The driver for C++; see native.h. EVERYPLY_CALLEE is the user's function, or a method of a new
// object, as in Solution().tictactoe. An exception is left uncaught, so that the calls that led to
// it are still on the stack when the program dies.
#include "everyply_native.h"

// LeetCode includes every standard header. These take a third as long, so they are tried first.
#ifdef EVERYPLY_COMMON_HEADERS
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#else
#include <bits/stdc++.h>
#endif

// The arguments are made here, above the user's file, where its macros cannot reach.
namespace everyply
{

#if defined(EVERYPLY_move_list)
using Slot = std::vector<std::vector<int>>;
#elif defined(EVERYPLY_pair)
using Slot = std::pair<int, int>;
#else
using Slot = std::vector<std::string>;
#endif

static std::vector<Slot> everyply_slots;

#if EVERYPLY_STRINGS
static everyply_answer everyply_keep(std::string answer)
{
    static std::string kept;
    kept = std::move(answer);
    std::replace(kept.begin(), kept.end(), '\0', '?');
    return kept.c_str();
}

template <typename Text> unsigned char everyply_byte(const Text &answer)
{
    return static_cast<unsigned char>(answer[0]);
}
#else
static everyply_answer everyply_keep(long answer)
{
    return answer;
}

static unsigned char everyply_byte(long answer)
{
    return static_cast<unsigned char>(answer);
}
#endif

} // namespace everyply

bool everyply_reserve(size_t count)
{
    try {
        everyply::everyply_slots.resize(std::max(count, everyply::everyply_slots.size()));
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}

void everyply_stage(size_t slot, const char *request)
{
    everyply::Slot &to = everyply::everyply_slots[slot];
#if defined(EVERYPLY_move_list)
    to.resize(std::strlen(request));
    for (std::vector<int> &move : to) {
        int cell = *request++ - '0';
        move = {cell / 3, cell % 3};
    }
#elif defined(EVERYPLY_pair)
    char *rest = nullptr;
    to.first = static_cast<int>(std::strtol(request, &rest, 10));
    to.second = static_cast<int>(std::strtol(rest, nullptr, 10));
#else
    to = {std::string(request, 3), std::string(request + 3, 3), std::string(request + 6, 3)};
#endif
}

using namespace std;

#define main everyply_unused_main
#include "everyply_solution.cpp" // NOLINT(bugprone-suspicious-include): a class has no header

// This compiles only at the top level, and so not after a block that the user has left open.
#line 1 "everyply_end"
namespace everyply
{
struct End;
}
using everyply_end = ::everyply::End;
#line 1 "everyply_call"

static inline auto everyply_call(size_t everyply_slot)
{
    auto &everyply_arguments = everyply::everyply_slots[everyply_slot];
#if defined(EVERYPLY_pair)
    return EVERYPLY_CALLEE(everyply_arguments.first, everyply_arguments.second);
#else
    return EVERYPLY_CALLEE(everyply_arguments);
#endif
}

everyply_answer everyply_ask(void)
{
    return everyply::everyply_keep(everyply_call(0));
}

void everyply_run(size_t everyply_count, unsigned char *everyply_answers)
{
    for (size_t everyply_slot = 0; everyply_slot < everyply_count; everyply_slot++)
        everyply_answers[everyply_slot] = everyply::everyply_byte(everyply_call(everyply_slot));
}
