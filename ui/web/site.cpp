#include "ui/web/site.h"

#include "core/base/files.h"
#include "ui/figure/display/painting.h"
#include "ui/figure/navigator.h"
#include "ui/figure/page.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/text/markdown.h"
#include "ui/slides/slides.h"
#include "ui/web/document.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QTextDocumentFragment>

#include <set>

namespace lanescope {
namespace {

constexpr QSize previewSize(780, 440);
constexpr auto previewFolder = "previews";

/// "reduce-sequential" for a lesson, and a file's stem.
QString pageNameOf(const std::string& target) {
    static const QRegularExpression unfit("[^a-z0-9]+");
    const std::filesystem::path path(target);
    const QString name = pathText(path.has_extension() ? path.stem() : path).toLower().replace(unfit, "-");
    return name.isEmpty() || name == "-" ? "page" : name;
}

/// The first finding, or else a step some way into the first pass.
QImage previewOf(const Slides& slides, const Theme& theme) {
    std::vector<Frame> steps;
    std::ranges::copy_if(slides.frames(), std::back_inserter(steps), [&](const Frame& frame) {
        return frame.kind == Frame::Kind::Step && frame.positions[0].pass == slides.stop().first.pass;
    });
    const auto finding = std::ranges::find(slides.frames(), Frame::Kind::Finding, &Frame::kind);
    const Frame& frame = finding != slides.frames().end() ? *finding : steps.at(steps.size() * 2 / 3);
    const diagram::Page page = diagram::Page::bare(previewSize, 1);
    diagram::Navigator navigator(slides.scene(0), slides.slideOf(frame).sides.front().moment, page.picture);
    QImage image(previewSize, QImage::Format_RGB32);
    image.fill(theme.card);
    QPainter painter(&image);
    paint(painter, page.draw({}, &navigator.shown()), theme);
    painter.end();
    return image;
}

/// Gives the markup that shows them.
QString writePreviews(const std::filesystem::path& folder, const QString& name, const Deck& deck) {
    const auto pictured = std::ranges::find_if(deck.stops, [](const ShownStop& stop) {
        return !stop.runs.empty() && !stop.runs.front().recording->passes.empty();
    });
    if (pictured == deck.stops.end()) {
        return {};
    }
    const Slides slides(*pictured);
    QStringList addresses;
    for (const Theme& theme : {Theme::dark(), Theme::light()}) {
        addresses << QString("%1/%2.%3.png").arg(previewFolder, name, theme.isDark ? "dark" : "light");
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        previewOf(slides, theme).save(&file, "PNG");
        writeFile(folder / toPath(addresses.back()), std::string_view(file.data().constData(), file.data().size()));
    }
    return QString(R"x(<picture><source srcset="%1" media="(prefers-color-scheme: dark)">)x"
                   R"(<img src="%2" alt="" loading="lazy"></picture>)")
        .arg(addresses.front(), addresses.back());
}

QString summaryOf(const Deck& deck) {
    const ShownStop& first = deck.stops.front();
    const std::string& markdown = first.count > 0 || first.runs.empty() ? first.stop.note : first.runs[0].explanation;
    const QString words = QTextDocumentFragment::fromHtml(markdownAsHtml(toQt(markdown), Theme::light())).toPlainText();
    return (first.count > 0 ? counted(first.count, "stop") + ". " : "") + words.section(u'\n', 0, 0);
}

} // namespace

WebSite::WebSite(std::filesystem::path folder, const std::vector<std::string>& targets) : m_folder(std::move(folder)) {
    std::error_code error;
    if (std::filesystem::create_directories(m_folder / previewFolder, error); error) {
        throw InputError("Cannot make the folder " + m_folder.string() + ": " + error.message() + ".");
    }
    std::set<QString> taken{"index"};
    for (const std::string& target : targets) {
        QString name = pageNameOf(target);
        for (int number = 2; !taken.insert(name).second; ++number) {
            name = pageNameOf(target) + QString("-%1").arg(number);
        }
        m_links.lessons.emplace(toQt(target), name + ".html");
    }
}

std::filesystem::path WebSite::pathOf(const std::string& target) const {
    return m_folder / toPath(m_links.lessons.at(toQt(target)));
}

QStringList WebSite::add(const std::string& target, const std::string& family, const Deck& deck,
                         const Supervision& supervision) {
    const QString address = m_links.lessons.at(toQt(target));
    QStringList omissions = exportWebPage(pathOf(target), deck, supervision, m_links);
    auto cards = std::ranges::find(m_families, family, [](const auto& each) { return each.first; });
    if (cards == m_families.end()) {
        cards = m_families.emplace(cards, family, QString());
    }
    cards->second += QString("<a class=\"card\" href=\"%1\">%2<h3>%3</h3><p>%4</p></a>\n")
                         .arg(address, writePreviews(m_folder, address.section(u'.', 0, 0), deck),
                              web::escaped(toQt(deck.title)), web::escaped(summaryOf(deck)));
    return omissions;
}

std::filesystem::path WebSite::writeIndex(const std::string& title) const {
    QString contents;
    QString sections;
    for (std::size_t number = 0; number < m_families.size(); ++number) {
        const QString name = web::escaped(toQt(m_families[number].first));
        const QString id = QString("part-%1").arg(number + 1);
        contents += QString("<a href=\"#%1\">%2</a>\n").arg(id, name);
        sections += QString("<section id=\"%1\"><h2>%2</h2><div>\n%3</div></section>\n")
                        .arg(id, name, m_families[number].second);
    }
    const QByteArray index =
        web::documentOf("index.html", {"index.css"}, {},
                        {{"title", web::escaped(toQt(title))}, {"contents", contents}, {"sections", sections}});
    std::filesystem::path path = m_folder / toPath(m_links.home);
    writeFile(path, std::string_view(index.constData(), index.size()));
    return path;
}

} // namespace lanescope
