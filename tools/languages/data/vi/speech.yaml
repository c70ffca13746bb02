# Words that show a turn to be in this language.
common: tôi | bạn | muốn | cần | là | của | và | cho | với | này | một | gì | khi | nào | đâu | xin | chào | đặt | lịch | ngày | mai | hôm | nay | nhưng | tiếng
