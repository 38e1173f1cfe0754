#include "ui/figure/grid/tableau.h"

#include "core/analysis/inquiry/inquiry.h"
#include "ui/figure/grid/crew.h"

#include <cmath>

namespace lanescope::diagram::grid {
namespace {

/// Enough for the inner loop of a product over tiles of 32 × 32.
constexpr std::size_t mostAccessesMarked = 100'000;

std::optional<StepIndex> stepBefore(StepIndex next) {
    return next.value == 0 ? std::nullopt : std::optional(StepIndex(next.value - 1));
}

} // namespace

const Visit& latestVisit(const Sheet& sheet, StepIndex next) {
    const auto after = std::ranges::lower_bound(sheet.visits, next, {}, &Visit::step);
    return after == sheet.visits.begin() ? *after : after[-1];
}

QRectF View::rectOf(Region cells) const {
    for (const Axis axis : axes) {
        cells.first[axis] -= window.first[axis];
    }
    return panel->rectOf(cells);
}

QRectF View::cellAt(const Place& place) const {
    const double pitch = panel->pitch.height();
    const double inset = panel->isLegible ? (pitch < 22 ? 1 : 1.5) : pitch >= 6 && hasCells() ? 0.5 : 0;
    return rectOf({place, {1, 1, 1}}).adjusted(inset, inset, -inset, -inset);
}

std::optional<Place> View::placeAt(QPointF point) const {
    for (Region slice{window.first, window.size}; slice.first[Deep] < window.end(Deep); ++slice.first[Deep]) {
        const QPointF within = point - rectOf(slice).topLeft();
        const Place place{window.first[Across] + static_cast<int>(std::floor(within.x() / panel->pitch.width())),
                          window.first[Down] + static_cast<int>(std::floor(within.y() / panel->pitch.height())),
                          slice.first[Deep]};
        if (window.contains(place)) {
            return place;
        }
    }
    return std::nullopt;
}

Tableau::Tableau(const Scene& shown, const Moment& now, const Arrangement& arranged)
    : ShownPass(shown, now, now.position.pass), arrangement(arranged), board(shown.board(now)),
      memory(recording, flow.pass) {
    StepIndex marked = endOnShow;
    for (std::size_t accesses = 0; marked > firstOnShow && accesses < mostAccessesMarked;) {
        marked = StepIndex(marked.value - 1);
        accesses += flow.actions[marked].readings.size();
    }
    m_actions = std::span(flow.actions).subspan(marked.value, endOnShow.value - marked.value);
    item = itemToFollow();
    crew = crewAround(board, board.items.placeOf(item), arrangement.crew.value_or(board.items.extent()));
    for (const Panel& panel : arrangement.panels) {
        const Sheet& sheet = sheetToShow(panel);
        View view{&panel, &sheet, sheet.bounds};
        if (panel.kind == Panel::Kind::Lens) {
            view.window = sheet.lensOn(regionToShow(sheet, panel.size), {homeIn(sheet).first, panel.size});
        } else if (panel.kind == Panel::Kind::Image) {
            view.window = {
                {0, 0, sheet.plain(regionToShow(sheet, {sheet.extent[Across], sheet.extent[Down], 1}).first)[Deep]},
                panel.size};
        }
        view.window.size = panel.size;
        views.push_back(view);
    }
}

/// Unless the user has picked one, the busiest that is nearest to the usual place.
ItemIndex Tableau::itemToFollow() const {
    if (const std::optional<ItemIndex> picked = scene.focusOf(moment).item; picked && picked->value < flow.groupSize) {
        return *picked;
    }
    std::vector<int> deeds(flow.groupSize);
    // The last step that has anything to say decides.
    for (auto next = actions().rbegin(); next != actions().rend() && std::ranges::max(deeds) < 2; ++next) {
        const Action& action = *next;
        for (const Access& write : action.writes) {
            deeds[trace.events[write.event].item.value] |= isOfGroup(write.event) ? 2 : 0;
        }
        for (const Reading& read : action.readings) {
            const int weight = flow.values[read.value].strays() ? 4 : 1;
            deeds[trace.events[read.event].item.value] |= isOfGroup(read.event) ? weight : 0;
        }
    }
    const Place usual = usualPlaceIn(board.items.extent());
    const auto unfitness = [&](ItemIndex each) {
        return std::pair(-deeds[each.value], distanceBetween(board.items.placeOf(each), usual));
    };
    ItemIndex best;
    for (ItemIndex each; each.value < flow.groupSize; ++each) {
        best = unfitness(each) < unfitness(best) ? each : best;
    }
    return best;
}

const Sheet& Tableau::sheetToShow(const Panel& panel) const {
    const auto freshness = [&](StorageIndex each) {
        const Sheet& sheet = board.sheets[each];
        const StepIndex step = latestVisit(sheet, endOnShow).step;
        return step < endOnShow ? std::pair(step.value + 1, sheet.firstWrite == step) : std::pair(0U, false);
    };
    return board.sheets[std::ranges::max(panel.memories, {}, freshness)];
}

Region Tableau::homeIn(const Sheet& sheet) const {
    const Region home = arrangement.crew ? homeOf(board, sheet, crew) : Region();
    return home.isEmpty() ? sheet.footprint : home;
}

/// That of a finding, or of the cell that the user has picked.
std::optional<Place> Tableau::placeAskedAbout(const Sheet& sheet) const {
    const Lighting* lighting = scene.lighting(moment, flow.pass);
    std::vector<std::optional<ValueIndex>> asked;
    for (const EventIndex witness : scene.witnesses(moment, flow.pass)) {
        if (isOfGroup(witness)) {
            asked.insert(isOfItem(witness) ? asked.begin() : asked.end(),
                         flow.valueOf(witness, trace.events[witness].step));
        }
    }
    if (lighting != nullptr && moment.inquiry->workItem() == nullptr) {
        asked.push_back(lighting->focus);
    }
    for (const std::optional<ValueIndex> value : asked) {
        if (value && flow.values[*value].memory == sheet.memory && board.shows(flow, flow.values[*value])) {
            return board.placeOf(flow, flow.values[*value]);
        }
    }
    return std::nullopt;
}

/// What the crew touches in its latest step there or, if there is no room for that, what the work-item in focus does.
Region Tableau::regionToShow(const Sheet& sheet, const Place& room) const {
    const Visit& visit = latestVisit(sheet, endOnShow);
    Region region = arrangement.crew ? Region() : visit.region;
    Region own;
    Region last;
    const auto note = [&](const Access& access) {
        const Value& value = flow.values[access.value];
        if (value.memory != sheet.memory || !isOfGroup(access.event) ||
            !crew.contains(board.items.placeOf(trace.events[access.event].item))) {
            return;
        }
        const Place place = board.placeOf(flow, value);
        region.add(place);
        if (isOfItem(access.event)) {
            last = {place, {1, 1, 1}};
            own.add(last);
        }
    };
    const auto fits = [&](const Region& cells) {
        return !cells.isEmpty() && boundedTo(cells.size, room) == cells.size;
    };
    if (!fits(region)) {
        std::ranges::for_each(flow.actions[visit.step].readings, note);
        std::ranges::for_each(flow.actions[visit.step].writes, note);
    }
    region = fits(region) ? region : fits(own) ? own : fits(last) ? last : Region{homeIn(sheet).first, {1, 1, 1}};
    const std::optional<Place> asked = placeAskedAbout(sheet);
    return asked && !region.contains(*asked) ? Region{*asked, {1, 1, 1}} : region;
}

std::optional<Spot> Tableau::spotOf(const Value& value) const {
    std::optional<Spot> found;
    for (const View& view : views) {
        if (view.sheet->memory != value.memory || !board.shows(flow, value)) {
            continue;
        }
        Place place = board.placeOf(flow, value);
        place = view.panel->kind == Panel::Kind::Lens ? place : view.sheet->plain(place);
        if (!view.hasCells()) {
            found =
                Spot{&view,
                     {place[Across], std::clamp(place[Down], 0, view.window.size[Down] - 1), view.window.first[Deep]}};
        } else if (view.window.contains(place)) {
            return Spot{&view, place};
        }
    }
    return found;
}

bool Tableau::isFinal(const Sheet& sheet, StepIndex next) const {
    return flow.memories[sheet.memory].buffer && sheet.lastWrite && *sheet.lastWrite < next;
}

Content Tableau::contentOf(const Sheet& sheet, const Value& element, StepIndex next) const {
    const Storage& storage = flow.memories[element.memory];
    const Address address{storage.object, static_cast<std::uint64_t>(element.index) * storage.element.bytes,
                          board.group, ItemIndex(element.owner % flow.groupSize)};
    m_bytes.assign(sheet.type.bytes, {});
    Content content;
    bool isKnown = false;
    if (storage.buffer) {
        content.isFinal =
            isFinal(sheet, next) && flow.groups.size() < range.groupCount() && memory.writesTo(address).empty();
        const PassRecord& record = recording.passes[flow.pass];
        const BufferState& state = (content.isFinal ? record.after : record.before)[*storage.buffer];
        std::ranges::copy(state.values.bytes().subspan(address.offset, m_bytes.size()), m_bytes.begin());
        isKnown = state.isWritten(address.offset / sizeOf(state.values.type())) &&
                  (!sheet.startsBlank || isFinal(sheet, next));
    } else if (const std::optional<ValueIndex> declared = sheet.isShared() ? valueOf(element, {}) : std::nullopt) {
        // What the program itself declares is known only from the loads of it.
        std::ranges::copy(flow.bytesOf(flow.values[*declared]), m_bytes.begin());
        isKnown = true;
    }
    content.writer = memory.overlay(address, m_bytes, stepBefore(next));
    content.bytes = isKnown || content.writer ? m_bytes : std::span<const std::byte>();
    return content;
}

std::optional<ValueIndex> Tableau::valueOf(const Value& element, const Content& content) const {
    if (content.writer) {
        // The values that one wide write makes follow one another.
        const std::optional<ValueIndex> written = flow.written[*content.writer];
        const ValueIndex own(written ? written->value + element.index - flow.values[*written].index : 0);
        return written && own < flow.values.endKey() && flow.values[own].event == content.writer ? own : written;
    }
    if (content.isFinal || element.memory >= flow.olderValues.endKey()) {
        return std::nullopt;
    }
    const auto older = flow.olderValues[element.memory].find(flow.keyOf(element));
    return older == flow.olderValues[element.memory].end() ? std::nullopt : std::optional(older->second);
}

} // namespace lanescope::diagram::grid
