#include "ui/web/data/inquiries.h"

#include "core/analysis/inquiry/account.h"
#include "core/base/parallel.h"
#include "ui/figure/marks/cell_look.h"
#include "ui/kit/controls/controls.h"

#include <QJsonArray>

#include <fmt/format.h>

namespace lanescope::web {

using namespace diagram;

namespace {

/// Of values and dependencies, of which each answer goes through all. This many take a few seconds.
constexpr std::size_t mostVisits = 60'000'000;
constexpr std::size_t answersAtOnce = 32;
constexpr std::size_t mostOperands = 8;
/// No finger or pointer can tell smaller cells apart.
constexpr double smallestPicked = 5;

enum ThingKind : std::uint8_t { OfValue, OfDependency, OfSpareValue, OfBuffer };

/// The strips of one thing when it is behind the subject, ahead of it, and the subject itself.
template <class Draw>
std::string looksOf(FormWriter& forms, Draw draw) {
    std::vector<Ref> looks;
    for (const Relation relation : {Relation::Behind, Relation::Ahead, Relation::Itself}) {
        DisplayList list;
        const Brush brush(list);
        brush.beginLayer();
        draw(brush, relation);
        looks.push_back(forms.write(list));
    }
    return fmt::format("[{}]", fmt::join(looks, ","));
}

void drawLitTrail(const Brush& brush, const Trail& trail, QPolygonF route, Colour colour) {
    constexpr QPointF wing(4.2, -6.7);
    if (const QPointF tip = route.back(); trail.to) {
        brush.add(Path{QPolygonF({tip, tip + wing, tip + QPointF(-wing.x(), wing.y())}), {}, colour});
        route.back().ry() -= wing.x();
    }
    brush.add(Path{route, trail.isAddress ? dashed(colour, 1.5) : Stroke{colour, 1.8}});
}

} // namespace

Inquiries::Inquiries(std::shared_ptr<const Recording> recording, const Scene& scene, Pool& pool, FormWriter& forms)
    : m_recording(std::move(recording)), m_scene(scene), m_pool(pool), m_forms(forms), m_lineage(*m_recording),
      m_blank(std::make_shared<const Inquiry>(m_recording, UnsetCell())) {}

int Inquiries::numberOf(const Subject& subject) {
    decltype(m_subjectNumbers)::key_type key;
    if (const auto* place = std::get_if<EventPlace>(&subject)) {
        key = *place;
    } else if (const auto* cell = std::get_if<BufferCell>(&subject)) {
        key = *cell;
    } else {
        key = std::get<UnsetCell>(subject).name;
    }
    const auto [known, isNew] = m_subjectNumbers.try_emplace(key, static_cast<int>(m_subjects.size()));
    if (isNew) {
        m_subjects.push_back(subject);
    }
    return known->second;
}

int Inquiries::numberOf(const ThingKey& key, const std::function<Thing()>& make) {
    const auto [known, isNew] = m_thingNumbers.try_emplace(key, static_cast<int>(m_things.size()));
    if (isNew) {
        m_things.push_back(make());
        if (std::get<0>(key) != OfBuffer) {
            m_passes.insert(m_things.back().pass);
        }
    }
    return known->second;
}

int Inquiries::thingOf(const Hit& hit) {
    const PassIndex pass = hit.flow->pass;
    const auto subject = [&] { return numberOf(subjectOf(*m_recording, *hit.flow, hit.index)); };
    if (hit.flow == &m_scene.flow(pass)) {
        return numberOf({OfValue, pass, hit.index.value}, [&] { return Thing{pass, hit.index, subject()}; });
    }
    const int asked = subject();
    return numberOf({OfSpareValue, {}, static_cast<std::size_t>(asked)}, [&] { return Thing{pass, {}, asked}; });
}

int Inquiries::thingOf(BufferCell cell) {
    const std::optional<EventPlace> writer = m_lineage.writerOf(cell);
    const int asked = writer ? numberOf(*writer) : numberOf(cell);
    return numberOf({OfBuffer, {}, static_cast<std::size_t>(asked)}, [&] {
        return writer ? Thing{{}, *writer, asked} : Thing{{}, cell, asked};
    });
}

Ref Inquiries::cellForm(const Hit& hit, bool isPickable, bool isLit) {
    const QRectF rect(QPointF(), hit.rect.size());
    const std::array key{tenthsOf(rect.width()), tenthsOf(rect.height()), hit.isLegible ? 1 : 0};
    std::string& looks = m_looks[key];
    if (looks.empty()) {
        looks = looksOf(
            m_forms, [&](const Brush& brush, Relation relation) { drawLitCell(brush, rect, relation, hit.isLegible); });
    }
    return m_pool.addText(fmt::format("[{},{},{},{}]", key[0], key[1], isPickable, isLit ? looks : "[]"));
}

Ref Inquiries::trailForm(const Trail& trail) {
    const QPolygonF route = trail.route.translated(-trail.route.front());
    std::string& looks = m_looks[{-m_forms.points(route) - 1, trail.isAddress ? 1 : 0, trail.to ? 1 : 0}];
    if (looks.empty()) {
        looks = looksOf(m_forms, [&](const Brush& brush, Relation relation) {
            drawLitTrail(brush, trail, route, colourOf(relation));
        });
    }
    return m_pool.addText(fmt::format("[0,0,false,{}]", looks));
}

std::pair<Ref, Ref> Inquiries::partsOf(const ValueLayout& layout) {
    Strip strip;
    std::vector<int> things;
    int latest = 0;
    const auto place = [&](Ref form, QPointF point, int thing) {
        strip.place(form, point);
        things.push_back(thing - std::exchange(latest, thing));
    };
    const auto placeOf = [](const Hit& hit) { return std::tuple(hit.flow->pass, hit.place.y(), hit.place.x()); };

    std::map<std::tuple<PassIndex, int, int>, Hit> ends;
    for (const Trail& trail : layout.trails()) {
        const PassIndex pass = trail.pass;
        place(trailForm(trail), trail.route.front(), numberOf({OfDependency, pass, trail.dependency.value}, [&] {
                  return Thing{pass, trail.dependency};
              }));
        for (const std::optional<Hit>& end : {trail.from, trail.to}) {
            if (end) {
                ends.emplace(placeOf(*end), *end);
            }
        }
    }
    // A value is lit where it first stands and where it is read, and not all the way that it is carried.
    std::set<int> seen;
    for (const Hit& hit : layout.hits()) {
        if (std::min(hit.rect.width(), hit.rect.height()) >= smallestPicked) {
            const int thing = thingOf(hit);
            const bool isFirst = seen.insert(thing).second;
            place(cellForm(hit, true, ends.erase(placeOf(hit)) > 0 || isFirst), hit.rect.topLeft(), thing);
        }
    }
    for (const auto& [where, toCome] : ends) {
        place(cellForm(toCome, false, true), toCome.rect.topLeft(), thingOf(toCome));
    }
    return {strip.addTo(m_pool), m_pool.addSequence(things, 1)};
}

std::vector<int> Inquiries::relationsTo(const Inquiry& inquiry) const {
    std::map<PassIndex, Lighting> lightings;
    const auto relationOf = [&](const Thing& thing) {
        const auto lighting = [&]() -> const Lighting& {
            return lightings.try_emplace(thing.pass, inquiry, m_scene.flow(thing.pass)).first->second;
        };
        if (const auto* value = std::get_if<ValueIndex>(&thing.what)) {
            return lighting().values[*value];
        }
        if (const auto* dependency = std::get_if<DependencyIndex>(&thing.what)) {
            return lighting().dependencies[*dependency];
        }
        if (const auto* place = std::get_if<EventPlace>(&thing.what)) {
            return inquiry.relationOf(*place);
        }
        const auto* cell = std::get_if<BufferCell>(&thing.what);
        return cell != nullptr ? inquiry.relationOf(*cell) : Relation::None;
    };
    std::vector<int> runs;
    for (const Thing& thing : m_things) {
        if (const auto relation = static_cast<int>(relationOf(thing)); runs.empty() || runs.back() != relation) {
            runs.insert(runs.end(), {0, relation});
        }
        ++runs[runs.size() - 2];
    }
    return runs;
}

void Inquiries::answer(std::size_t mostBytes, const Supervision& supervision) {
    std::size_t visits = 1;
    for (const PassIndex pass : m_passes) {
        visits += m_scene.flow(pass).values.size() + m_scene.flow(pass).dependencies.size();
    }
    while (m_answers.size() < std::min(m_subjects.size(), mostVisits / visits) && m_pool.packedSize() < mostBytes) {
        reportActivity(supervision, fmt::format("Following value {} of {}", m_answers.size() + 1, m_subjects.size()));
        std::vector<std::pair<Account, std::vector<int>>> found(
            std::min(answersAtOnce, m_subjects.size() - m_answers.size()));
        forEachInParallel(found.size(), [&](std::size_t number) {
            const Inquiry inquiry(*m_blank, m_subjects[m_answers.size() + number]);
            found[number] = {accountOf(inquiry), relationsTo(inquiry)};
        });
        for (const auto& [account, runs] : found) {
            QJsonArray operands;
            for (std::size_t operand = 0; operand < std::min(account.operands.size(), mostOperands); ++operand) {
                const auto& [title, subject] = account.operands[operand];
                operands.append(QJsonArray{toQt(title), numberOf(subject)});
            }
            m_answers.push_back(m_pool.add(
                QJsonArray{toQt(account.title), toQt(account.writer), toQt(account.gap), toQt(account.statement),
                           operands, static_cast<int>(account.operands.size()) - operands.size(), toQt(account.behind),
                           toQt(account.ahead), m_pool.addSequence(runs, 2)}));
        }
    }
}

bool Inquiries::isComplete() const {
    return std::ranges::all_of(m_things, [this](const Thing& thing) { return thing.subject < std::ssize(m_answers); });
}

QJsonObject Inquiries::json() const {
    const auto differences = [this](std::vector<int> numbers) {
        std::adjacent_difference(numbers.begin(), numbers.end(), numbers.begin());
        return m_pool.addSequence(numbers, 1);
    };
    std::vector<int> subjects(m_things.size());
    std::ranges::transform(m_things, subjects.begin(), &Thing::subject);
    return {{"subjects", differences(std::move(subjects))}, {"answers", differences(m_answers)}};
}

} // namespace lanescope::web
