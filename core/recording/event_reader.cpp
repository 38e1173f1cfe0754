#include "core/recording/event_reader.h"

namespace lanescope {
namespace {

std::uint32_t wordsAfterHeader(const Site& site, logformat::Level level) {
    const bool tracing = level == logformat::Level::Trace;
    const std::uint32_t value = wordsFor(site.type.bytes);
    switch (site.kind) {
    case SiteKind::Load:
        return 1 + (tracing ? value : 0);
    case SiteKind::Store:
        return 1 + value;
    case SiteKind::Atomic:
        return 1 + 2 * value + (site.atomic == AtomicOperation::CompareExchange ? 1 : 0);
    case SiteKind::Collective:
        return tracing ? 1 + value : site.exchange == Exchange::OneLane ? 1 : 0;
    case SiteKind::CopyStart:
    case SiteKind::BadIndex:
    case SiteKind::FieldOverrun:
    case SiteKind::BadPixel:
    case SiteKind::ImageMisuse:
        return 2;
    case SiteKind::CopyWait:
        return 1;
    case SiteKind::Assign:
    case SiteKind::Operation:
    case SiteKind::Choice:
    case SiteKind::Operand:
    case SiteKind::Mishap:
        return value;
    default:
        return 0;
    }
}

} // namespace

LogLayout::LogLayout(const ProgramMap& program, logformat::Level level) {
    for (const Site& site : program.sites) {
        m_entries.push_back({1 + wordsAfterHeader(site, level) + (site.masked ? 1U : 0U), site.type.bytes, site.kind});
    }
}

void throwDamagedLog() {
    throw DeviceError("The device returned a damaged log. Its compiler may have mistranslated the kernel.");
}

} // namespace lanescope
