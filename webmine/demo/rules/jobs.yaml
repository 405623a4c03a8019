# The demo's postings. Each language has a list rule and a detail rule; a list record and its posting become one row.
format: 1
fields:
  title: text
  company: text
  city: text
  salary: money
  posted: date
  experience: text
  description: text
  requirements: list
rules:
  - urls: /en/jobs
    each: //li[@class='card']
    link: h2/a/@href
    links: /en/job-*
    select:
      title: h2
      company: {css: .employer}
      city: {css: .place}
      salary: {css: .pay}
      posted: time

  - urls: /en/job-*
    select:
      title: //h1
      company: {css: .facts, label: Employer}
      city: {css: .facts, label: Location}
      salary: {css: .facts, label: Salary}
      posted: {css: .facts, label: Posted}
      experience: {css: .facts, label: Experience}
      description: {css: .intro}
      requirements: //h2[.='What you will bring']/following-sibling::ul[1]/li

  - urls: /zh/list_*.html
    each: //table[@class='joblist']//tr[td]
    link: td[1]/a/@href
    links: /zh/job_*.html
    select:
      title: {column: 职位名称}
      company: {column: 招聘单位}
      city: {column: 工作地点}
      salary: {column: 薪资待遇}
      posted: {column: 发布日期}

  - urls: /zh/job_*.html
    select:
      title: //h1
      company: {css: .jobinfo, label: 招聘单位}
      city: {css: .jobinfo, label: 工作地点}
      salary: {css: .jobinfo, label: 薪资待遇}
      posted: {css: .jobinfo, label: 发布日期}
      experience: {css: .jobinfo, label: 工作经验}
      description: {css: .intro}
      requirements: //h2[.='任职要求']/following-sibling::ol[1]/li
