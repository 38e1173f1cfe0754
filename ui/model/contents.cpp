#include "ui/model/contents.h"

#include "core/recording/wording.h"

namespace lanescope {
namespace {

constexpr std::string_view contentsLead = "This is a saved recording, so nothing runs. It holds ";
constexpr std::size_t mostPassesListed = 8;

std::string describeContents(const Recording& recording) {
    std::string listed;
    std::size_t partial = 0;
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        const std::size_t count = recording.plan.passes[pass].range.groupCount();
        std::vector<std::uint64_t> groups;
        for (const GroupIndex group : recording.passes[pass].trace->groups) {
            groups.push_back(group.value);
        }
        if (groups.size() == count || ++partial > mostPassesListed) {
            continue;
        }
        listed += (listed.empty() ? "in pass " : "; in pass ") + std::to_string(pass.value + 1) + ", " +
                  (groups.empty() ? "none" : listNumbers(groups)) + " of " + countOf(count, "work-group");
    }
    if (partial == 0) {
        return "the steps of every work-group.";
    }
    if (partial > mostPassesListed) {
        listed += "; some of the work-groups of " + std::to_string(partial - mostPassesListed) + " more";
    }
    if (partial < recording.passes.size()) {
        listed += "; in any other pass, all";
    }
    return "the steps of only these: " + listed + ".";
}

} // namespace

SavedRecording withContentsNoted(SavedRecording saved) {
    auto noted = std::make_shared<Recording>(*saved.recording);
    // A recording that was opened and saved again has the note already.
    std::erase_if(noted->notes, [](const Note& note) { return note.text.starts_with(contentsLead); });
    noted->notes.insert(noted->notes.begin(), {.text = std::string(contentsLead) + describeContents(*noted)});
    saved.recording = noted;
    return saved;
}

} // namespace lanescope
