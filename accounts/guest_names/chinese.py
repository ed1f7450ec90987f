ADJECTIVES = """
    快乐 勇敢 聪明 机灵 活泼 友善 温柔 开朗 认真 勤奋 好奇 耐心 敏捷 淡定 热心 乐观 幸运 闪亮 安静
    自信 诚实 细心 灵巧 坚强 阳光 善良 可爱 机智 优雅 稳重
""".split()  # noqa: SIM905

ANIMALS = """
    熊猫 海豚 企鹅 松鼠 刺猬 考拉 袋鼠 斑马 长颈鹿 梅花鹿 小象 狮子 小老虎 猎豹 雪豹 水獭 海狸 海豹
    白鲸 海马 海星 孔雀 天鹅 白鹤 喜鹊 燕子 百灵 蜂鸟 鹦鹉 猫头鹰 火烈鸟 蜜蜂 蝴蝶 蜻蜓 萤火虫 羚羊
    骆驼 浣熊 水豚 北极熊
""".split()  # noqa: SIM905


def name(adjective: str, animal: str) -> str:
    return f"{adjective}的{animal}"
