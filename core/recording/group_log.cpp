#include "core/recording/group_log.h"

#include "core/recording/event_reader.h"

namespace lanescope {

GroupLog copyGroupLog(const ProgramMap& program, const LogSlice& slice, GroupIndex group) {
    const LogLayout layout(program, slice.level);
    GroupLog log{.group = group, .subGroupWidth = slice.words[logformat::SubGroupWidth]};
    for (ItemIndex item; item.value < slice.groupSize; ++item) {
        EventReader reader(layout, slice.words, slice.startOf(group, item));
        while (reader.next()) {
            log.words.insert(log.words.end(), reader.event().words, reader.position());
        }
        log.words.push_back(logformat::endSite);
    }
    return log;
}

} // namespace lanescope
