export const XML_STANDARD = 'https://www.w3.org/TR/xml/';
export const PROTOCOL = 'https://www.sitemaps.org/protocol.html';
export const SCHEMA = 'https://www.sitemaps.org/schemas/sitemap/0.9/sitemap.xsd';

const SEARCH_CENTRAL = 'https://developers.google.com/search/docs';

export const IMAGE_GUIDE = `${SEARCH_CENTRAL}/crawling-indexing/sitemaps/image-sitemaps`;
export const VIDEO_GUIDE = `${SEARCH_CENTRAL}/crawling-indexing/sitemaps/video-sitemaps`;
export const NEWS_GUIDE = `${SEARCH_CENTRAL}/crawling-indexing/sitemaps/news-sitemap`;
export const HREFLANG_GUIDE = `${SEARCH_CENTRAL}/specialty/international/localized-versions`;
