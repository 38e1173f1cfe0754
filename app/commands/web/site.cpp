#include "app/commands/web/site.h"

#include "app/commands/deck.h"
#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "ui/web/site.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

struct SitePage {
    std::string target;
    std::string family;
    /// Markdown, to follow the explanation.
    std::string postscript;
};

std::vector<std::string> everyTarget() {
    std::vector<std::string> targets;
    std::ranges::transform(shippedLectures(), std::back_inserter(targets), &Lecture::id);
    for (const Experiment& lesson : catalogue()) {
        targets.push_back(lesson.id);
        if (!lesson.twin.empty()) {
            targets.push_back(lesson.twin);
        }
    }
    return targets;
}

/// Opens them all, so that a slip in the last is not found only after minutes.
std::vector<SitePage> pagesOf(const std::vector<std::string>& targets) {
    std::vector<SitePage> pages;
    for (const std::string& target : targets) {
        if (std::ranges::count(pages, target, &SitePage::target) > 0) {
            continue;
        }
        if (isLecture(target)) {
            openLecture(target);
            pages.push_back({target, "Lectures"});
            continue;
        }
        const Experiment experiment = openExperiment(target);
        pages.push_back({target, experiment.family.empty() ? "Kernels" : experiment.family});
        if (std::ranges::count(targets, experiment.twin) > 0) {
            pages.back().postscript =
                fmt::format("\n\n[Show the {}]({})", experiment.isPitfall ? "fix" : "pitfall", experiment.twin);
        }
    }
    return pages;
}

void addPage(WebSite& site, const SitePage& page, const RunOptions& options) {
    RunOptions own = options;
    own.target = page.target;
    Deck deck = deckOf(own, {.file = site.pathOf(page.target)});
    if (!page.postscript.empty()) {
        deck.stops.front().runs.front().explanation += page.postscript;
    }
    for (const QString& omission : site.add(page.target, page.family, deck, ProgressLine().supervision())) {
        warn(page.target + ": " + omission.toStdString());
    }
}

} // namespace

ExitStatus siteCommand(const RunOptions& options, const SiteOptions& wanted, Format format) {
    const std::vector<SitePage> pages = pagesOf(wanted.targets.empty() ? everyTarget() : wanted.targets);
    std::vector<std::string> targets;
    std::ranges::transform(pages, std::back_inserter(targets), &SitePage::target);
    WebSite site(wanted.folder, targets);
    auto files = Json::array();
    std::filesystem::path index;
    withFonts([&] {
        for (const SitePage& page : pages) {
            try {
                addPage(site, page, options);
                files.push_back(site.pathOf(page.target).string());
            } catch (const DeviceError& error) {
                // A device that lacks what one lesson needs can still run the others.
                if (files.empty()) {
                    throw;
                }
                warn(page.target + " is left out: " + error.what());
            }
        }
        index = site.writeIndex(wanted.title);
    });
    if (format == Format::Json) {
        printJson({{"index", index.string()}, {"pages", files}});
    } else {
        print(index.string() + "\n");
    }
    return files.size() == pages.size() ? ExitStatus::Fine : ExitStatus::DeviceFailed;
}

} // namespace lanescope
