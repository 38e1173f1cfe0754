#include "ui/web/web_page.h"

#include "core/base/files.h"
#include "ui/kit/controls/controls.h"
#include "ui/web/data/chapter.h"
#include "ui/web/document.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <set>

namespace lanescope {
namespace {

/// A module with those that it imports, as one. Their top-level names all differ.
QString bundleOf(const QString& name, std::set<QString>& included) {
    static const QRegularExpression import(R"re(^import \{.*\} from "\./(.+)";\n)re",
                                           QRegularExpression::MultilineOption);
    if (!included.insert(name).second) {
        return {};
    }
    QString own = web::resourceText("script/" + name);
    QString bundle;
    for (const QRegularExpressionMatch& match : import.globalMatch(own)) {
        bundle += bundleOf(match.captured(1), included);
    }
    return bundle + own.remove(import);
}

QString playerScript() {
    static const QRegularExpression commentOrIndent(R"(^\s*(/\*\*[\s\S]*?\*/\n\s*)*)",
                                                    QRegularExpression::MultilineOption);
    std::set<QString> included;
    return bundleOf("main.js", included).remove(commentOrIndent);
}

/// A run that stands alone, with its folds open, if it has any and is not then very long.
std::optional<ShownStop> unfoldedStopOf(const ShownStop& stop) {
    constexpr std::size_t mostStops = 300;
    if (stop.count > 0 || stop.runs.size() != 1) {
        return std::nullopt;
    }
    ShownStop open = stop;
    const Timeline& timeline = open.runs.front().timeline = Timeline(*stop.runs.front().recording, false, true);
    const std::size_t count = timeline.stops().size();
    return count > stop.runs.front().timeline.stops().size() && count <= mostStops && stop.first < stop.last
               ? std::optional(std::move(open))
               : std::nullopt;
}

QString archiveOf(const char* kind, const QByteArray& packed) {
    return QString(R"(<script class="%1" type="text/plain">)").arg(kind) + packed + "</script>\n";
}

} // namespace

bool isWebPage(const std::filesystem::path& path) {
    return extensionOf(path) == ".html" || extensionOf(path) == ".htm";
}

QStringList exportWebPage(const std::filesystem::path& path, const Deck& deck, const Supervision& supervision,
                          const WebLinks& links) {
    QString chapters;
    QString stops;
    QStringList omissions;
    const QString script = playerScript();
    QString shown = script;
    for (const ShownStop& stop : deck.stops) {
        const web::Chapter chapter = web::chapterOf(stop, web::usualBytes, links.lessons, supervision);
        const QByteArray packed = web::packed(chapter.json);
        QByteArray json = chapter.json;
        chapters += archiveOf("chapter", packed);
        const auto room = static_cast<qsizetype>(web::usualBytes) - packed.size();
        if (const auto open = room > 0 ? unfoldedStopOf(stop) : std::nullopt) {
            const QByteArray unfolded = web::chapterOf(*open, room * 9 / 10, links.lessons, supervision).json;
            if (const QByteArray more = web::packed(unfolded); more.size() <= room) {
                chapters += archiveOf("unfolded", more);
                json += unfolded;
            }
        }
        stops += "<option>" + QString::number(stop.number) + ". " + web::escaped(toQt(stop.stop.title)) + "</option>";
        omissions << chapter.omissions;
        std::ranges::copy_if(QString::fromUtf8(json), std::back_inserter(shown),
                             [](QChar character) { return character > u'~'; });
    }
    const QByteArray digest = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
    const QByteArray page =
        web::documentOf("page.html", {"controls.css", "layout.css"}, shown,
                        {{"title", web::escaped(toQt(deck.title))},
                         {"home", links.home.isEmpty() ? "" : "href=\"" + web::escaped(links.home) + '"'},
                         {"stops", stops},
                         {"chapters", chapters},
                         {"script", script},
                         {"digest", digest}});
    throwIfStopped(supervision.stop);
    writeFile(path, std::string_view(page.constData(), page.size()));
    omissions.removeDuplicates();
    return omissions;
}

} // namespace lanescope
