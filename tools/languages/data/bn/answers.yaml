# Bengali: plain answers only. Any other word makes an answer unclear.
yes: হ্যাঁ | হাঁ | জি | জ্বি | ঠিক | ঠিক আছে | সঠিক | অবশ্যই | আচ্ছা | একদম
okay: ok | okay
no: না | ভুল
wait: দাঁড়ান | এক মিনিট
filler: ধন্যবাদ | দয়া করে | স্যার
again: আমি কি এটি আবার করব?
