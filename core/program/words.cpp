#include "core/program/words.h"

#include "core/base/ascii.h"

#include <algorithm>

namespace lanescope {
namespace {

struct Phrase {
    std::string_view openCl;
    std::string_view cuda;
};

/// No CUDA phrase holds an OpenCL one, since a text may pass here twice.
/// The first that fits is used, also with a capital or a plural's s. None could be a name in a program by itself, and a
/// '#' stands for the start of a number or of coordinates.
constexpr auto phrases = std::to_array<Phrase>({
    {"work-item", "thread"},
    {"work-group", "block"},
    {"work-&group", "&block"},
    {"&work-item", "&thread"},
    {"sub-group", "warp"},
    {"local memory", "shared memory"},
    {"local access", "shared access"},
    {"local accesses", "shared accesses"},
    {"local array", "shared array"},
    {"local id", "thread index"},
    {"private variable", "local variable"},
    {"global id", "global index"},
    {"group size", "block size"},
    {"group #", "block #"},
    {"groups #", "blocks #"},
    {"groups of", "blocks of"},
    {"groups checked", "blocks checked"},
    {"a group", "a block"},
    {"one group", "one block"},
    {"each group", "each block"},
    {"this group", "this block"},
    {"the group", "the block"},
    {"whole group", "whole block"},
    {"all groups", "all blocks"},
    {"small groups", "small blocks"},
    {"traced groups", "traced blocks"},
    {"earlier groups", "earlier blocks"},
    {"later groups", "later blocks"},

    {"barrier(CLK_LOCAL_MEM_FENCE)", "__syncthreads()"},
    {"barrier(CLK_GLOBAL_MEM_FENCE)", "__syncthreads()"},
    {"barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)", "__syncthreads()"},
    {"then call a barrier", "then call __syncthreads()"},
    {"such as atomic_add", "such as atomicAdd"},
    {"the compare-and-swap", "atomicCAS"},
    {"use memory_scope_device", "use the atomic without _block"},
    {"get_sub_group_size() - 1", "warpSize - 1 and exists"},
    {"below get_sub_group_size()", "below warpSize"},
    {"which OpenCL allows", "which CUDA allows"},
    {"in OpenCL C, such as get_local_id(0)", "such as threadIdx.x"},
    {"which OpenCL does not promise", "which no GPU since Volta promises"},
});

bool isPartOfWord(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// How much of the start of `text` the phrase takes up, without what its '#' stands for. Zero if it does not fit.
std::size_t fitOf(std::string_view phrase, std::string_view text) {
    const bool isCounted = phrase.ends_with('#');
    phrase.remove_suffix(isCounted ? 1 : 0);
    if (std::tolower(static_cast<unsigned char>(text.front())) != phrase.front() ||
        !text.substr(1).starts_with(phrase.substr(1))) {
        return 0;
    }
    std::string_view rest = text.substr(phrase.size());
    if (isCounted) {
        return !rest.empty() && std::string_view("0123456789(").find(rest.front()) != std::string_view::npos
                   ? phrase.size()
                   : 0;
    }
    rest.remove_prefix(rest.starts_with('s') ? 1 : 0);
    return rest.empty() || !isPartOfWord(rest.front()) ? phrase.size() : 0;
}

} // namespace

std::string inWordsOf(Language language, std::string text) {
    for (std::size_t at = 0; language == Language::Cuda && at < text.size(); ++at) {
        if (at > 0 && isPartOfWord(text[at - 1])) {
            continue;
        }
        for (const auto& [openCl, cuda] : phrases) {
            if (const std::size_t length = fitOf(openCl, std::string_view(text).substr(at)); length > 0) {
                const std::string said(cuda.substr(0, cuda.find('#')));
                text.replace(at, length, text[at] == openCl.front() ? said : capitalised(said));
                at += said.size() - 1;
                break;
            }
        }
    }
    return text;
}

} // namespace lanescope
