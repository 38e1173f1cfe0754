#include "ui/panels/source/current_source.h"

#include "core/recording/source_place.h"
#include "ui/kit/controls/controls.h"
#include "ui/panels/source/listing.h"

namespace lanescope {

const SourceFile* showPositionIn(Listing& listing, const Cursor& cursor) {
    const std::optional<SourcePlace> place = sourcePlaceOf(*cursor.recording(), cursor.position(), cursor.finding());
    if (!place) {
        return nullptr;
    }
    const SourceFile& file = cursor.recording()->program->files[place->file];
    const Listing::Span lines{static_cast<int>(place->firstLine), static_cast<int>(place->lastLine)};
    listing.setText(toQt(file.text));
    listing.mark(place->isStatement ? lines : Listing::Span(), {place->faultyLines.begin(), place->faultyLines.end()});
    if (!place->isStatement) {
        listing.scrollToLine(lines.first);
    }
    return &file;
}

} // namespace lanescope
