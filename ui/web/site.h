#pragma once

#include "ui/slides/shown_stop.h"
#include "ui/web/web_page.h"

namespace lanescope {

/// A folder of pages that link to each other, with an index. It is written page by page, so that only one deck need be
/// in memory. Works as exportWebPage() does, and throws the same.
class WebSite {
public:
    /// Makes the folder. `targets` are all that will be added. Other files in the folder stay.
    WebSite(std::filesystem::path folder, const std::vector<std::string>& targets);

    [[nodiscard]] std::filesystem::path pathOf(const std::string& target) const;
    /// Gives what the page had to leave out.
    QStringList add(const std::string& target, const std::string& family, const Deck& deck,
                    const Supervision& supervision);
    /// Gives its path.
    [[nodiscard]] std::filesystem::path writeIndex(const std::string& title) const;

private:
    std::filesystem::path m_folder;
    WebLinks m_links{"index.html"};
    /// The markup of each family's cards, in the order in which they came.
    std::vector<std::pair<std::string, QString>> m_families;
};

} // namespace lanescope
