from collections import Counter

from pytest_cowork import Desk

TITLES = (
    ("Our videos in 2025-Q4", "Views by month", "What a view costs"),
    ("Наши ролики за 2025-Q4", "Просмотры по месяцам", "Сколько стоит просмотр"),
)


async def solve(episode):
    desk, costs = Desk(episode), Counter()
    for line in await desk.read_table("Video_costs.xlsx", "Costs"):
        costs[line["Video ID"]] += line["Roubles"]

    rows, months = [], dict.fromkeys(("2025-10", "2025-11", "2025-12"), 0)
    for video in await _uploads(desk):
        if (month := video["snippet"]["publishedAt"][:7]) in months:
            views, cost = video["statistics"]["viewCount"], costs[video["id"]]
            months[month] += views
            rows.append([video["id"], views, cost, f"{cost / views:.2f}"])
    rows.sort(key=lambda row: -row[1])

    cover, trend, prices = desk.text(*TITLES)
    chart = [{"Month": month, "Views": views} for month, views in months.items()]
    table = [["Video ID", "Views", "Cost", "Per view"], *rows]
    slides = [{"title": cover}, {"title": trend, "chart": chart}, {"title": prices, "table": table}]
    await desk.write_deck("Channel.pptx", slides)

    found = await desk.call("google_sheet", "search_spreadsheets", query="Video results")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Quarters"}
    filled = len((await desk.call("google_sheet", "get_sheet_data", **sheet))["values"])
    totals = ["2025-Q4", len(rows), sum(months.values()), sum(row[2] for row in rows)]
    await desk.call("google_sheet", "update_cells", range=f"A{filled + 1}", data=[totals], **sheet)


async def _uploads(desk):
    page = await desk.call("youtube", "channels_listVideos", channelId="@ladogaoffice")
    videos = page["items"]
    while page["remaining"]:
        following = {"listId": page["listId"], "page": page["page"] + 1}
        page = await desk.call("youtube", "channels_navigateList", **following)
        videos += page["items"]
    return videos
