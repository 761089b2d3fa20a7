<?xml version="1.0" encoding="UTF-8"?>
<!-- Hover over a fault, open its light bulb, or press F1 and type "Sitemap". -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://fernhill.example/</loc>
    <lastmod>2025-03-02</lastmod>
    <changefreq>weekly</changefreq>
    <priority>1.0</priority>
  </url>
  <url>
    <loc>https://fernhill.example/about.html</loc>
    <lastmod>July 4, 2024</lastmod>
    <changefreq>Yearly</changefreq>
  </url>
  <url>
    <loc>https://fernhill.example/shop/</loc>
    <lastmod>2025-2-25</lastmod>
    <priority>0,8</priority>
  </url>
  <url>
    <loc>http://fernhill.example/shop/ferns.html</loc>
    <lastmod>2025-02-25T09:30:00+01:00</lastmod>
    <changefreq>montly</changefreq>
  </url>
  <url>
    <loc>https://fernhill.example/shop/thanks.html</loc>
  </url>
  <url>
    <loc>https://fernhill.example/journal/</loc>
    <lastmod>02/03/2025</lastmod>
  </url>
</urlset>
