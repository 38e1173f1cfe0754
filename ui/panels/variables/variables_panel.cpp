#include "ui/panels/variables/variables_panel.h"

#include "core/recording/narration.h"
#include "ui/figure/wording.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/theme/widget_theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QTableView>

#include <set>

namespace lanescope {
namespace {

/// Loop variables, then what differs between work-items, then what they share. Those with no value are left out.
std::vector<VariableValues> mostTellingFirst(std::vector<VariableValues> variables) {
    std::erase_if(variables, [](const VariableValues& variable) {
        return std::ranges::all_of(variable.values, [](const std::string& value) { return value.empty(); });
    });
    const auto rankOf = [](const VariableValues& variable) {
        const bool shared = std::ranges::count(variable.values, variable.values.front()) == std::ssize(variable.values);
        return variable.countsLoop ? 0 : shared ? 2 : 1;
    };
    std::ranges::stable_sort(variables, {}, rankOf);
    return variables;
}

} // namespace

/// A row for each variable and a column for each work-item.
class VariablesModel : public QAbstractTableModel {
public:
    explicit VariablesModel(QWidget* owner) : QAbstractTableModel(owner), m_owner(owner) {}

    void load(const Cursor& cursor, std::optional<GroupIndex> group) {
        beginResetModel();
        m_variables.clear();
        m_active.clear();
        m_assigned.clear();
        if (const Step* step = cursor.step(); step != nullptr && group) {
            const Recording& recording = *cursor.recording();
            m_program = recording.program;
            m_range = recording.plan.passes[cursor.position().pass].range;
            m_variables = mostTellingFirst(variablesAt(recording, cursor.position(), *group));
            for (const Event& event : recording.passes[cursor.position().pass].trace->eventsOf(*step)) {
                if (event.group == *group) {
                    note(event);
                }
            }
        }
        endResetModel();
    }

    [[nodiscard]] std::size_t longestValue() const {
        // The last work-item has the longest name, in letters that are narrower than digits.
        std::size_t longest =
            3 * diagram::idText(m_range.groupSize() - 1, m_range.local, m_range.dimensions).size() / 4;
        for (const VariableValues& variable : m_variables) {
            for (const std::string& value : variable.values) {
                longest = std::max(longest, value.size());
            }
        }
        return longest;
    }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(m_variables.size());
    }

    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return m_variables.empty() ? 0 : static_cast<int>(m_variables.front().values.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const VariableValues& variable = m_variables[index.row()];
        const std::string& value = variable.values[index.column()];
        const ItemIndex item(index.column());
        const Theme& theme = themeOf(m_owner);
        switch (role) {
        case Qt::DisplayRole:
            return value.empty() ? "·" : toQt(value);
        case Qt::ToolTipRole:
            return plainToolTip(toQt(value));
        case Qt::TextAlignmentRole:
            return Qt::AlignCenter;
        case Qt::ForegroundRole:
            return m_active.contains(item) ? theme.text : theme.faint;
        case Qt::BackgroundRole:
            return m_assigned.contains({variable.variable, item}) ? theme.writtenFill : theme.card;
        default:
            return {};
        }
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole) {
            return {};
        }
        if (orientation == Qt::Horizontal) {
            return diagram::idText(section, m_range.local, m_range.dimensions);
        }
        return toQt(m_program->objects[m_variables[section].variable].name);
    }

private:
    void note(const Event& event) {
        m_active.insert(event.item);
        const SiteKind kind = m_program->sites[event.site].kind;
        if (kind == SiteKind::Assign || kind == SiteKind::Store) {
            m_assigned.emplace(event.object, event.item);
        }
    }

    QWidget* m_owner;
    std::shared_ptr<const ProgramMap> m_program;
    NdRange m_range;
    std::vector<VariableValues> m_variables;
    std::set<ItemIndex> m_active;
    std::set<std::pair<ObjectId, ItemIndex>> m_assigned;
};

VariablesPanel::VariablesPanel(Cursor* cursor)
    : m_cursor(cursor), m_model(new VariablesModel(this)), m_table(new QTableView),
      m_nothing(makeParagraph({}, "muted")), m_tools(new QWidget(this)),
      m_groupChoice(makeComboBox("group", "Work-group")) {
    m_table->setObjectName("variables");
    m_table->setAccessibleName("Variables by work-item");
    m_table->setModel(m_model);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->verticalHeader()->setMinimumSectionSize(1);
    m_nothing->setAlignment(Qt::AlignCenter);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 10, 4);
    column->addWidget(m_table);
    column->addWidget(m_nothing);
    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins(0, 0, 0, 0);
    tools->addWidget(makeLabel("Click a column to follow a work-item of", "muted"));
    tools->addWidget(m_groupChoice);
    setRole(m_groupChoice, "small");

    connect(cursor, &Cursor::positionChanged, this, &VariablesPanel::refresh);
    connect(m_groupChoice, &QComboBox::activated, this, [this](int index) {
        m_group = m_groups[index];
        refresh();
        emit groupPicked(m_cursor->position().pass, m_group);
    });
    const auto pick = [this](int item) {
        emit itemPicked({m_cursor->position().pass, m_groups[m_groupChoice->currentIndex()], ItemIndex(item)});
    };
    connect(m_table->horizontalHeader(), &QHeaderView::sectionClicked, this, pick);
    connect(m_table, &QTableView::clicked, this, [pick](const QModelIndex& index) { pick(index.column()); });
    followTheme(this, [this](const Theme&) { refresh(); });
}

void VariablesPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
    showFollowedColumn();
}

void VariablesPanel::showFollowedColumn() {
    if (m_followed && m_followed->first == m_group) {
        m_table->scrollTo(m_model->index(std::max(m_table->rowAt(0), 0), static_cast<int>(m_followed->second.value)));
    }
}

void VariablesPanel::follow(std::optional<WorkItem> item) {
    if (!item || m_followed == std::pair(item->group, item->item)) {
        return;
    }
    m_followed = {item->group, item->item};
    m_group = item->group;
    refresh();
    showFollowedColumn();
}

void VariablesPanel::listGroups() {
    const PassIndex pass = m_cursor->position().pass;
    m_groups = m_cursor->hasPasses() ? m_cursor->recording()->passes[pass].trace->groups : std::vector<GroupIndex>();
    QStringList names;
    for (const GroupIndex group : m_groups) {
        const NdRange& range = m_cursor->recording()->plan.passes[pass].range;
        names << "work-group " + diagram::idText(group.value, range.groupCounts(), range.dimensions);
    }
    // Its list may be open while the steps play.
    if (std::exchange(m_groupNames, names) != names) {
        m_groupChoice->clear();
        m_groupChoice->addItems(names);
    }
    const auto shown = std::ranges::find(m_groups, m_group);
    m_groupChoice->setCurrentIndex(shown == m_groups.end() ? 0 : static_cast<int>(shown - m_groups.begin()));
}

void VariablesPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    listGroups();
    m_groupChoice->setEnabled(!m_groups.empty());
    m_model->load(*m_cursor, m_groups.empty() ? std::nullopt : std::optional(m_groups[m_groupChoice->currentIndex()]));

    const Theme& theme = themeOf(this);
    const auto characters = static_cast<double>(std::clamp<std::size_t>(m_model->longestValue(), 4, 32));
    m_table->horizontalHeader()->setDefaultSectionSize(theme.scaled(8 * characters + 14));
    m_table->verticalHeader()->setDefaultSectionSize(theme.scaled(24));
    const bool empty = m_model->rowCount({}) == 0;
    m_table->setVisible(!empty);
    m_nothing->setVisible(empty);
    m_nothing->setText(m_groups.empty() ? "Nothing was traced."
                       : m_cursor->step() != nullptr
                           ? "No variable has a value here."
                           : "The pass has not started. Step forward to see each work-item's variables.");
}

} // namespace lanescope
