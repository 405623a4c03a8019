# zh.yaml has the same keys. "one|many" goes by the number n.
comma: ", "
and: " and "
space: " "
page: "{n:,} page|{n:,} pages"
record: "{n:,} record|{n:,} records"
all_sites: All sites
title: "{site}: analysis"
as_of: "Data as of {day}"
since: "from {day}"
until: "to {day}"
only_template: "template {name}"
on_summaries: mined from summaries
day: day
week: week
month: month
year: year
days: days
weeks: weeks
months: months
years: years
day_of: "on {start}"
week_of: "in the week of {start}"
month_of: "in {start}"
year_of: "in {start}"

findings: Findings
nothing: There are no pages with text and no records to analyse. Crawl the site, or widen the dates.
size: "Analysed {pages} and {records}."
size_pages: "Analysed {pages}."
duplicates: "{n:,} near-copy is counted with its original.|{n:,} near-copies are counted with their originals."

clusters: Clusters
clusters_found: "The pages fall into {n} clusters. The largest, with {share:.0%} of them, is about {terms}."
clusters_few: "Clusters need at least {n} pages with words in common."
clusters_none: The pages do not fall into distinct clusters.
clusters_note: Pages that use the same words. Each cluster is named by the terms that set it apart, and by its most typical page.
terms: Terms
typical: Typical page
pages: Pages

classes: Classes
classes_found: "A page's label, one of {n}, is predicted right {accuracy:.1%} of the time; always guessing the commonest gives {guessing:.1%}."
classes_weak: "The labels cannot be told from the pages' words: {accuracy:.1%} are predicted right, and always guessing the commonest gives {guessing:.1%}."
classes_applied: "Of the pages with no label, {predicted:,} now have one and {abstained:,} are too uncertain."
classes_none: Classes need two labels or more, each with a few pages. Give some in a file with --labels.
classes_file: The labels are from your file.
classes_site: The labels are the headings under which the site lists its pages.
classes_note: "All shares come from {folds}-fold cross-validation on {tested:,} labelled pages."
classes_sure: "The classifier was sure of {sure:.0%} of them, and right about {right:.1%} of those."
unmatched: "{n:,} labelled address is not among the pages analysed: {example}|{n:,} labelled addresses are not among the pages analysed, such as {example}"
rare: "Too few pages to learn these labels from (the least is {n}): {names}."
label: Label
given: Given
predicted: Predicted
precision: Precision
recall: Recall
mistaken: Most often taken for

rules: Associations
rule_found: "Of the {subject} with {given}, {confidence:.0%} have {then}, which is {lift:.1f} times the usual share."
rules_none: No association is stronger than chance would explain.
rules_note: "Support is the share of rows, in the same language, that have both sides. Confidence is the share of those with the left side that have the right. Lift is confidence over the right side's usual share. An association is not a cause."
keyword: "keyword “{value}”"
if: If
then: Then
matches: Matches
support: Support
confidence: Confidence
lift: Lift
more_in: "{n:,} more in the table {table}."

trends: Trends
subject_pages: pages
subject_records: "{template} records"
count_of: "number of {subject}"
median_of: "median {measure} of {subject}"
within: "{what} with {by} = {group}"
rising: "The {what} is rising, by about {slope} a {unit}."
falling: "The {what} is falling, by about {slope} a {unit}."
steady: "The {what} shows no clear trend over {n} {units}."
expect: "Expect about {value} {when}, give or take {error}."
few_dated: "That rests on the {dated:,} of {total:,} {subject} that have a date."
trends_few: "Too little data for a trend in {subject}: {dated:,} of {total:,} have a date, and it takes {rows} spread over {periods} whole days or more."
forecast_few: "A forecast needs {n} {units} in a row with data."
forecast_note: "Dashed: a forecast from {method}, which did best on the last {trials} {units}. The band is its mean error there."
average: the average
recent: the last three values
line: a straight line
season: the season before
dated_by: "Dated by {field} ({dated:,} of {total:,}). Unfinished periods are left out. Where a site had removed its old pages before the first crawl, early counts are too low."
highest: "The {what} is highest with {by} = {top} ({most}), and lowest with {bottom} ({least})."
commonest: "The commonest {by} of {subject} is {top}, with {share:.0%}."
per: "{what} per {unit}"
by: "{what}, by {by}"
shift_up: "Rising among {subject} since {since}: {items}."
shift_down: "Falling among {subject} since {since}: {items}."
shift_item: "{item} (from {before:.0%} to {lately:.0%})"
shifts: "Rising and falling since {since}"
shifts_none: No term or value has changed its share by more than chance would explain.
item: Term or value
before: Share before
lately: Share since
course: Over time
is_rising: ↑ rising
is_falling: ↓ falling
is_steady: no clear trend
footer: "Made by webmine. The same figures are in the database's analysis_ tables, where analysis = '{name}'."
